"""Exporters: frames go in, and files in memory come out, as PDF, pictures and other programs' formats.

Each target takes `DrawnDeck`s and gives a `Parcel`. It refuses what it cannot make at once, and then makes its files a
few at a time as they are asked for, so that a caller who saves each never holds many.
"""

"""What the printer test sheet says."""

from cardgen.runtime.messages import msg, msgc

LANGUAGES = ("ja", "en")

TITLE = msg("Printer test sheet")
FRONT = msgc("test sheet", "Front")
BACK = msgc("test sheet", "Back")
LONG_EDGE = msgc("test sheet", "long edge")
SHORT_EDGE = msgc("test sheet", "short edge")
PRINT = msg(
    "**Print** with the paper and tray that you use for cards: **actual size (100%), two-sided, flip on the {edge}.**"
)
FEED = msg(
    "**Print** page 1 at **actual size (100%)**, with the paper and tray that you use for cards. Turn the "
    "sheet over on its **{edge}**, and print page 2."
)
LINES = msg("These two lines and the dot are read from the back.")
SCALE = msg(
    "**Check the scale.** Measure this rule with a real one: 100 mm is 100%, and 97 mm is 97%. If it is not "
    "100 mm, turn off “fit to page” and print again."
)
LIGHT = msg(
    "**Hold the sheet up to a window or lamp,** with this side towards you. If the dot is not in the ring, the"
    " sheet was flipped the wrong way: print again, flipping on the {edge}."
)
RING = msg("Dot in here")
READ = msg(
    "**Read X and Y.** On each scale, find the mark that lies on the long line showing through. Read its "
    "number, with the sign. If the line misses them all, save the nearest and test again."
)
EXAMPLE = msg("This one reads −0.5")
SAVE = msg(
    "**Save them.** Run this command with your two numbers for X,Y (such as 1.5,-0.5). Then make this sheet "
    "again: 0 and 0 means right."
)
ADD = msg(
    "**Add, and save.** This sheet has the offset {offset} applied, so 0 and 0 means right. Otherwise add what"
    " you read, and run this command with the sums for X,Y."
)
SAVE_FORM = msg(
    "**Type them in.** Type X and Y, with their signs, into the two fields of the print form that are named "
    "below. Then make this sheet again: 0 and 0 means right."
)
ADD_FORM = msg(
    "**Add, and type them in.** This sheet has the offset {offset} applied, so 0 and 0 means right. Otherwise "
    "add what you read, and type the sums into the two fields of the print form that are named below."
)

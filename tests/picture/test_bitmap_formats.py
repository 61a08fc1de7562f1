import itertools
import struct
import zlib
from pathlib import Path

import pytest
from picture_proofs import (
    CORNERS,
    RED,
    WHITE,
    at,
    corners,
    near,
    png_of,
    printed,
    quarters,
    raster_of,
    read,
    refusal,
    saved,
    svg,
)
from PIL import Image, ImageCms

from cardgen.model.units import Size
from cardgen.picture.artwork import View

DRAWN = Path(__file__).with_name("drawn")
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
# The same profile with its red and blue exchanged.
SWAPPED = SRGB.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")


def grey_press():
    """A CMYK profile in which pure cyan prints as a grey of L* 50."""
    ramp, identity = bytes(range(256)), struct.pack(">9i", *(65536 * (n % 4 == 0) for n in range(9)))
    mixtures = bytes(level for n in range(16) for level in ({0: 255, 8: 128}.get(n, 0), 128, 128))
    table = b"mft1" + bytes(4) + bytes([4, 3, 2, 0]) + identity + ramp * 4 + mixtures + ramp * 3
    header = struct.pack(">I4xI", 144 + len(table), 0x02100000) + b"prtrCMYKLab " + SRGB[24:128]
    return header + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table


def deep(colour_type):
    image = quarters().convert("RGBA" if colour_type == 6 else "RGB")
    data, stride = bytes(level for level in image.tobytes() for _ in range(2)), 96 * 2 * len(image.mode)
    return png_of(96, 64, 16, colour_type, [data[y * stride : (y + 1) * stride] for y in range(64)])


def interlaced():
    image = quarters()
    passes = (0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)
    rows = [
        b"".join(bytes(image.getpixel((x, y))) for x in range(left, 96, across))
        for left, top, across, down in passes
        for y in range(top, 64, down)
    ]
    return png_of(96, 64, 8, 2, rows, interlaced=1)


SWAPPED_PIXELS = Image.merge("RGB", quarters().split()[::-1])
FILES = {
    "png": saved(quarters(), "PNG"),
    "png with alpha": saved(quarters().convert("RGBA"), "PNG"),
    "png with a palette": saved(quarters().quantize(4), "PNG", bits=2),
    "16-bit png": deep(2),
    "16-bit png with alpha": deep(6),
    "interlaced png": interlaced(),
    "jpeg": saved(quarters(), "JPEG", quality=95),
    "jpeg with restarts": saved(quarters(), "JPEG", quality=95, restart_marker_rows=1),
    "progressive jpeg": saved(quarters(), "JPEG", quality=95, progressive=True),
    "cmyk jpeg": saved(quarters().convert("CMYK"), "JPEG", quality=95),
    "rgb-coded jpeg": saved(quarters(), "JPEG", quality=95, keep_rgb=True),
    "jpeg with a second picture": saved(quarters(), "MPO", save_all=True, append_images=[SWAPPED_PIXELS], quality=95),
    "avif": saved(quarters(), "AVIF", quality=95),
    "heic": (DRAWN / "quarters.heic").read_bytes(),
    "gif": saved(quarters(), "GIF"),
    "bmp": saved(quarters(), "BMP"),
    "webp": saved(quarters(), "WEBP", quality=95),
    "lossless webp": saved(quarters(), "WEBP", lossless=True),
    "animated webp": saved(quarters(), "WEBP", save_all=True, append_images=[SWAPPED_PIXELS], lossless=True),
    **{f"{kind} in sRGB": saved(quarters(), kind, icc_profile=SRGB, quality=95) for kind in ("PNG", "JPEG")},
    **{
        f"{kind} with a profile": saved(SWAPPED_PIXELS, kind, icc_profile=SWAPPED, quality=95)
        for kind in ("PNG", "JPEG", "WEBP", "AVIF")
    },
}


@pytest.mark.parametrize("name", FILES)
def test_each_format_prints_its_colours(name):
    artwork = read(FILES[name])
    assert artwork.aspect == 1.5
    assert artwork.dpi(25.4) == pytest.approx(96)
    assert corners(printed(artwork)) == [near(colour) for colour in CORNERS]


@pytest.mark.parametrize("name", FILES)
def test_a_truncated_file_is_an_error(name):
    data = FILES[name]
    end = data.index(b"\xff\xd9") if "second" in name else len(data)
    for kept in (20, end // 2, end - 3):
        assert "damaged" in refusal(data[:kept]).message


STORED = {2: "FLIP_LEFT_RIGHT", 3: "ROTATE_180", 4: "FLIP_TOP_BOTTOM", 5: "TRANSPOSE", 6: "ROTATE_90"}
STORED |= {7: "TRANSVERSE", 8: "ROTATE_270"}


@pytest.mark.parametrize(("kind", "turn"), [*itertools.product(["JPEG"], STORED), ("PNG", 6), ("WEBP", 8), ("AVIF", 6)])
def test_a_photograph_comes_out_upright(kind, turn):
    exif = Image.Exif()
    exif[0x0112] = turn
    artwork = read(saved(quarters().transpose(Image.Transpose[STORED[turn]]), kind, exif=exif, quality=95))
    assert artwork.aspect == 1.5
    assert corners(printed(artwork)) == [near(colour) for colour in CORNERS]


def test_a_turned_heic_comes_out_upright():
    artwork = read((DRAWN / "quarters-turned.heic").read_bytes())
    assert artwork.aspect == 1.5
    assert corners(printed(artwork)) == [near(colour) for colour in CORNERS]


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (saved(Image.new("RGBA", (8, 8), (0, 0, 0, 128)), "PNG"), (127,) * 3),
        (saved(Image.new("LA", (8, 8), (0, 128)), "PNG"), (127,) * 3),
        (saved(Image.new("RGBA", (8, 8), (0, 0, 0, 128)), "WEBP"), (127,) * 3),
        (saved(Image.new("RGBA", (8, 8), (0, 0, 0, 128)), "AVIF"), (127,) * 3),
        (saved(Image.new("P", (8, 8), 0), "GIF", transparency=0), WHITE),
        (png_of(1, 1, 8, 3, [b"\0"], PLTE=bytes(3), tRNS=b"\x80"), (127,) * 3),
        (png_of(1, 1, 8, 2, [bytes(RED)], tRNS=struct.pack(">3H", *RED)), WHITE),
        (png_of(1, 1, 2, 0, [b"\x40"], tRNS=b"\0\1"), WHITE),
        (png_of(1, 1, 16, 0, [b"\x40\x00"]), (64,) * 3),
        (png_of(1, 1, 16, 4, [b"\x00\x00\x80\x00"]), (127,) * 3),
        (png_of(1, 1, 1, 0, [b"\0"]), (0, 0, 0)),
        (png_of(1, 1, 8, 0, [b"\x37"], gAMA=(100_000).to_bytes(4)), (127,) * 3),
        (png_of(1, 1, 8, 0, [b"\x37"], gAMA=(45_455).to_bytes(4)), (55,) * 3),
        (saved(Image.new("L", (8, 8), 90), "JPEG"), (90,) * 3),
        (saved(Image.new("CMYK", (8, 8), (255, 0, 0, 0)), "JPEG", icc_profile=grey_press()), (119,) * 3),
    ],
    ids=itertools.count(),
)
def test_transparency_depth_and_tone(data, colour):
    assert at(printed(read(data)), 0.5, 0.5) == near(colour, 3)


@pytest.mark.parametrize("name", ["png", "jpeg", "progressive jpeg", "PNG in sRGB"])
def test_plain_files_pass_through(name):
    assert raster_of(read(FILES[name])).data in FILES[name]


def test_long_notes_in_a_png_are_no_fault():
    notes = b"Comment\0\0" + zlib.compress(b"a" * 3_000_000)
    assert at(printed(read(png_of(1, 1, 8, 6, [bytes(RED) + b"\xff"], zTXt=notes))), 0.5, 0.5) == RED


def test_camera_notes_stay_out_of_the_print():
    exif = Image.Exif()
    exif[0x010E] = "Taken at home"
    assert b"at home" not in raster_of(read(saved(quarters(), "JPEG", exif=exif, comment="at home"))).data


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_an_oversized_photograph_is_scaled_to_print_resolution(kind):
    artwork = read(saved(quarters(3000, 2000), kind, compress_level=1))
    assert 300 <= raster_of(artwork, Size(60, 40)).width / 60 * 25.4 <= 600
    assert raster_of(artwork, Size(240, 160)).width == 3000
    assert artwork.dpi(254) == pytest.approx(300)
    assert corners(printed(artwork)) == [near(colour) for colour in CORNERS]


@pytest.mark.parametrize("data", [FILES["png"], svg('<circle r="9"/>'), svg('<circle r="9" filter="blur(1px)"/>')])
@pytest.mark.parametrize("mono", [False, True])
def test_nearby_sizes_share_one_frame(data, mono):
    artwork = read(data)
    assert artwork.frame(View(Size(36, 24), mono)) is artwork.frame(View(Size(35.9, 23.9), mono))


def test_pictures_with_the_same_bytes_but_other_shapes_stay_distinct():
    wide, tall = png_of(3, 1, 8, 0, [bytes(3)]), png_of(1, 2, 8, 0, [b"\0", b"\0"])
    assert raster_of(read(wide)).digest != raster_of(read(tall)).digest


NOISY = saved(Image.effect_mandelbrot((128, 128), (-2, -1, 1, 1), 50), "JPEG", icc_profile=SRGB)
SCANS = FILES["progressive jpeg"]
DAMAGED = {
    "changed byte": (FILES["png"][:60] + b"!" + FILES["png"][61:], "cannot be read as PNG"),
    "no width": (png_of(0, 1, 8, 2, [b""]), "cannot be read as PNG"),
    "no such colour type": (png_of(1, 1, 8, 5, [b"a"]), "cannot be read as PNG"),
    "no such depth": (png_of(1, 1, 3, 0, [b"a"]), "cannot be read as PNG"),
    "missing rows": (png_of(2, 3, 8, 0, [b"ab"]), "rows"),
    "extra rows": (png_of(2, 1, 8, 0, [b"ab", b"cd"]), "stated size"),
    "no palette": (png_of(1, 1, 8, 3, [b"\0"]), "palette"),
    "closed early": (NOISY[:-300] + b"\xff\xd9", "missing"),
    "missing scan": (SCANS[: SCANS.rindex(b"\xff\xda")] + b"\xff\xd9", "missing"),
    "stray marker": (FILES["jpeg"][:-40] + b"\xff\x42" + FILES["jpeg"][-38:], "damaged"),
    "bad profile": (saved(quarters(), "PNG", icc_profile=b"nonsense" * 30), "profile"),
    "huge png": (png_of(50_000, 50_000, 8, 2, []), "100,000,000 pixels"),
    "huge jpeg": (FILES["jpeg"].replace(b"\x08\x00\x40\x00\x60", b"\x08\xea\x60\xea\x60"), "100,000,000 pixels"),
    "tga": (saved(quarters(), "TGA"), "not in a picture format"),
    "empty": (b"", "not in a picture format"),
}


@pytest.mark.parametrize("name", DAMAGED)
def test_damage_is_named(name):
    data, cause = DAMAGED[name]
    assert cause in refusal(data).message

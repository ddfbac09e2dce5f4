import io

from fontTools.ttLib import TTFont

from analysis.kit import fonts


def test_the_web_font_gives_up_the_reserved_name_and_keeps_its_notices():
    names = TTFont(io.BytesIO(fonts.web_font(fonts.FACES["Bold"])))["name"]
    assert names.getDebugName(1) == fonts.WEB_FAMILY
    assert {record.nameID for record in names.names if "Source" in record.toUnicode()} <= fonts.NOTICES
    assert "Adobe" in names.getDebugName(0)
    assert "SIL OPEN FONT LICENSE" in fonts.LICENCE.read_text(encoding="utf-8")

{# What the master and its layouts are drawn with. Lengths are in points. #}
{% set namespaces %}xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"{% endset %}

{% macro fill(colour) %}<a:solidFill><a:schemeClr val="{{ colour }}"/></a:solidFill>{% endmacro %}

{% macro at(left, top, width, height, outline="rect") %}
<a:xfrm><a:off x="{{ left | emu }}" y="{{ top | emu }}"/><a:ext cx="{{ width | emu }}" cy="{{ height | emu }}"/></a:xfrm>
<a:prstGeom prst="{{ outline }}"><a:avLst/></a:prstGeom>
{% endmacro %}

{% macro drawing(background, name="") %}
<p:cSld name="{{ name }}">
  <p:bg><p:bgPr>{{ fill(background) }}<a:effectLst/></p:bgPr></p:bg>
  <p:spTree>
    <p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>
    {{ caller() }}
  </p:spTree>
</p:cSld>
{% endmacro %}

{% macro patch(id, colour, frame, outline="rect") %}
<p:sp>
  <p:nvSpPr><p:cNvPr id="{{ id }}" name="Decoration {{ id }}"/><p:cNvSpPr/><p:nvPr userDrawn="1"/></p:nvSpPr>
  <p:spPr>{{ at(*frame, outline=outline) }}{{ fill(colour) }}</p:spPr>
</p:sp>
{% endmacro %}

{# As in assets/logo.svg: a C of dots round an orange one. #}
{% macro logo(left, top, step, colour) %}
{% for across, down in [(0, 0), (1, 0), (2, 0), (0, 1), (0, 2), (1, 2), (2, 2), (1.5, 1)] %}
{{ patch(20 + loop.index, "accent2" if loop.last else colour, (left + across * step, top + down * step, 0.8 * step, 0.8 * step), "ellipse") }}
{% endfor %}
{% endmacro %}

{% macro placeholder(id, name, kind, frame, anchor, colour="", size=0, index=0) %}
<p:sp>
  <p:nvSpPr>
    <p:cNvPr id="{{ id }}" name="{{ name }}"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>
    <p:nvPr><p:ph type="{{ kind }}" idx="{{ index }}"/></p:nvPr>
  </p:nvSpPr>
  <p:spPr>{{ at(*frame) }}</p:spPr>
  <p:txBody>
    <a:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="{{ anchor }}"><a:normAutofit/></a:bodyPr>
    <a:lstStyle>{% if colour %}<a:lvl1pPr><a:defRPr{% if size %} sz="{{ size }}00"{% endif %}>{{ fill(colour) }}</a:defRPr></a:lvl1pPr>{% endif %}</a:lstStyle>
    <a:p><a:r><a:rPr lang="en-GB"/><a:t>{{ name }}</a:t></a:r></a:p>
  </p:txBody>
</p:sp>
{% endmacro %}

{% macro small_print(id, name, frame, align) %}
<p:sp>
  <p:nvSpPr><p:cNvPr id="{{ id }}" name="{{ name }}"/><p:cNvSpPr txBox="1"/><p:nvPr userDrawn="1"/></p:nvSpPr>
  <p:spPr>{{ at(*frame) }}</p:spPr>
  <p:txBody>
    <a:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"/><a:lstStyle/>
    <a:p><a:pPr algn="{{ align }}"/>{% set style %}<a:rPr lang="en-GB" sz="1200">{{ fill("accent4") }}</a:rPr>{% endset %}{{ caller(style) }}</a:p>
  </p:txBody>
</p:sp>
{% endmacro %}

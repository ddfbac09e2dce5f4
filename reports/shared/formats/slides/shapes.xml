{# What slides and their master are drawn with. Lengths are in points. #}
{% set namespaces %}xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"{% endset %}

{% macro fill(colour) %}<a:solidFill><a:schemeClr val="{{ colour }}"/></a:solidFill>{% endmacro %}

{% set tree %}<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>{% endset %}

{% set colour_map %}
<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" {% for n in range(1, 7) %}accent{{ n }}="accent{{ n }}" {% endfor %}hlink="hlink" folHlink="folHlink"/>
{% endset %}

{% macro place(left, top, width, height) %}
<a:off x="{{ left | emu }}" y="{{ top | emu }}"/><a:ext cx="{{ width | emu }}" cy="{{ height | emu }}"/>
{% endmacro %}

{% macro at(left, top, width, height, outline="rect", rounding=0) %}
<a:xfrm>{{ place(left, top, width, height) }}</a:xfrm>
<a:prstGeom prst="{{ outline }}">
  <a:avLst>{% if rounding %}<a:gd name="adj" fmla="val {{ (100000 * rounding) | int }}"/>{% endif %}</a:avLst>
</a:prstGeom>
{% endmacro %}

{# What makes a shape a placeholder. #}
{% macro held(id, name, kind, index) %}
<p:nvSpPr>
  <p:cNvPr id="{{ id }}" name="{{ name }}"/><p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr>
  <p:nvPr><p:ph type="{{ kind }}"{% if index %} idx="{{ index }}"{% endif %}/></p:nvPr>
</p:nvSpPr>
{% endmacro %}

{% macro drawing(background, name="") %}
<p:cSld name="{{ name }}">
  <p:bg><p:bgPr>{{ fill(background) }}<a:effectLst/></p:bgPr></p:bg>
  <p:spTree>
    {{ tree }}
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
  {{ held(id, name, kind, index) }}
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

{% import "shapes.xml" as draw %}
<p:presentation {{ draw.namespaces }}>
  <p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="rId1"/></p:sldMasterIdLst>
  <p:notesMasterIdLst><p:notesMasterId r:id="rId2"/></p:notesMasterIdLst>
  <p:sldIdLst>{% for index in range(count) %}<p:sldId id="{{ 256 + index }}" r:id="rId{{ 3 + index }}"/>{% endfor %}</p:sldIdLst>
  <p:sldSz cx="{{ 960 | emu }}" cy="{{ 540 | emu }}"/>
  <p:notesSz cx="6858000" cy="9144000"/>
  <p:defaultTextStyle>
    <a:defPPr><a:defRPr lang="en-GB"/></a:defPPr>
    <a:lvl1pPr><a:defRPr sz="2400">{{ draw.fill("tx1") }}<a:latin typeface="+mn-lt"/></a:defRPr></a:lvl1pPr>
  </p:defaultTextStyle>
</p:presentation>

{% import "shapes.xml" as draw %}
<p:notesMaster {{ draw.namespaces }}>
  {% call draw.drawing("bg1") %}
    <p:sp>{{ draw.held(2, "Slide", "sldImg", 2) }}<p:spPr>{{ draw.at(54, 54, 432, 243) }}</p:spPr></p:sp>
    {{ draw.placeholder(3, "Notes", "body", (54, 324, 432, 342), "t", index=3) }}
  {% endcall %}
  {{ draw.colour_map }}
  <p:notesStyle><a:lvl1pPr><a:defRPr sz="1200">{{ draw.fill("tx1") }}<a:latin typeface="+mn-lt"/></a:defRPr></a:lvl1pPr></p:notesStyle>
</p:notesMaster>

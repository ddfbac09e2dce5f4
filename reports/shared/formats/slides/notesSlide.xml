{% import "shapes.xml" as draw %}
<p:notes {{ draw.namespaces }}>
  <p:cSld><p:spTree>
    {{ draw.tree }}
    <p:sp>{{ draw.held(2, "Slide", "sldImg", 2) }}<p:spPr/></p:sp>
    <p:sp>
      {{ draw.held(3, "Notes", "body", 3) }}<p:spPr/>
      <p:txBody><a:bodyPr/>{% for line in lines %}<a:p><a:r><a:rPr lang="en-GB"/><a:t>{{ line | e }}</a:t></a:r></a:p>{% endfor %}</p:txBody>
    </p:sp>
  </p:spTree></p:cSld>
  <p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>
</p:notes>

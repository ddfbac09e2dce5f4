{% import "shapes.xml" as draw %}
<p:presentationPr {{ draw.namespaces }}/>

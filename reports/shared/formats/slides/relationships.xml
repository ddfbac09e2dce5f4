<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
  {% for part in parts %}
  <Relationship Id="rId{{ loop.index }}" Type="{{ part.relationship }}" Target="/{{ part.name }}"/>
  {% endfor %}
</Relationships>

<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
  {% for part in parts %}
  <Override PartName="/{{ part.name }}" ContentType="{{ part.content_type }}"/>
  {% endfor %}
</Types>

{% set others = {"presentation": "officedocument.presentationml.presentation.main", "theme": "officedocument.theme", "core-properties": "package.core-properties"} %}
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
  <Default Extension="xml" ContentType="application/xml"/>
  <Default Extension="png" ContentType="image/png"/>
  {% for part in parts if part.kind != "image" %}
    {% set type = others.get(part.kind, "officedocument.presentationml." ~ part.kind) %}
    <Override PartName="/{{ part.name }}" ContentType="application/vnd.openxmlformats-{{ type }}+xml"/>
  {% endfor %}
</Types>

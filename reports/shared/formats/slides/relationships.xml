<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
  {% for part, target in targets %}
    {% set schema = "package/2006/relationships/metadata" if part.kind == "core-properties" else "officeDocument/2006/relationships" %}
    {% set type = {"presentation": "officeDocument"}.get(part.kind, part.kind) %}
    <Relationship Id="rId{{ loop.index }}" Type="http://schemas.openxmlformats.org/{{ schema }}/{{ type }}" Target="{{ target }}"/>
  {% endfor %}
</Relationships>

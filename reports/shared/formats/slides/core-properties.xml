<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <dc:title>{{ title | e }}</dc:title>
  <dc:creator>Census Classroom</dc:creator>
  <dc:description>{{ mark | e }}</dc:description>
  <dc:language>en-GB</dc:language>
</cp:coreProperties>

{% import "shapes.xml" as draw %}
<a:tblStyleLst {{ draw.namespaces }} def="{{ table_style }}">
  <a:tblStyle styleId="{{ table_style }}" styleName="Census Classroom">
    <a:wholeTbl>
      <a:tcTxStyle><a:fontRef idx="minor"/><a:schemeClr val="dk1"/></a:tcTxStyle>
      <a:tcStyle>
        <a:tcBdr>
          {% for edge in ["left", "right", "top", "bottom", "insideH", "insideV"] %}
          <a:{{ edge }}><a:ln w="12700">{{ draw.fill("accent4") }}</a:ln></a:{{ edge }}>
          {% endfor %}
        </a:tcBdr>
        <a:fill>{{ draw.fill("lt1") }}</a:fill>
      </a:tcStyle>
    </a:wholeTbl>
    <a:firstRow>
      <a:tcTxStyle b="on"><a:fontRef idx="minor"/><a:schemeClr val="dk2"/></a:tcTxStyle>
      <a:tcStyle><a:tcBdr/><a:fill>{{ draw.fill("accent5") }}</a:fill></a:tcStyle>
    </a:firstRow>
  </a:tblStyle>
</a:tblStyleLst>

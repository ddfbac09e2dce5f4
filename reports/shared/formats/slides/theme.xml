{# The colours are those of assets/site.css. #}
{% set colours = {
  "dk1": "1B2733", "lt1": "FFFFFF", "dk2": "12436D", "lt2": "FBF7EF", "accent1": "12436D", "accent2": "F46A25",
  "accent3": "A83E06", "accent4": "525E6A", "accent5": "C9D6E2", "accent6": "E6EEF5", "hlink": "12436D", "folHlink": "A83E06",
} %}
{% set plain %}<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>{% endset %}
<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="Census Classroom">
  <a:themeElements>
    <a:clrScheme name="Census Classroom">
      {% for name, colour in colours.items() %}<a:{{ name }}><a:srgbClr val="{{ colour }}"/></a:{{ name }}>{% endfor %}
    </a:clrScheme>
    <a:fontScheme name="Census Classroom">
      {% for use in ["major", "minor"] %}
      <a:{{ use }}Font><a:latin typeface="{{ font }}"/><a:ea typeface=""/><a:cs typeface=""/></a:{{ use }}Font>
      {% endfor %}
    </a:fontScheme>
    <a:fmtScheme name="Census Classroom">
      <a:fillStyleLst>{{ plain * 3 }}</a:fillStyleLst>
      <a:lnStyleLst>{% for _ in range(3) %}<a:ln w="19050">{{ plain }}</a:ln>{% endfor %}</a:lnStyleLst>
      <a:effectStyleLst>{% for _ in range(3) %}<a:effectStyle><a:effectLst/></a:effectStyle>{% endfor %}</a:effectStyleLst>
      <a:bgFillStyleLst>{{ plain * 3 }}</a:bgFillStyleLst>
    </a:fmtScheme>
  </a:themeElements>
</a:theme>

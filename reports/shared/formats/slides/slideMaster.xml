{% import "shapes.xml" as draw %}
<p:sldMaster {{ draw.namespaces }}>
  {% call draw.drawing("bg2") %}
    {{ draw.placeholder(2, "Title", "title", frames.title, "ctr") }}
    {{ draw.placeholder(3, "Words", "body", frames.body, "t", index=1) }}
    {{ draw.logo(48, 514, 6, "tx2") }}
    {% call(style) draw.small_print(4, "Credit", (74, 512, 790, 20), "l") %}<a:r>{{ style }}<a:t>{{ footer | e }}</a:t></a:r>{% endcall %}
    {% call(style) draw.small_print(5, "Slide number", (872, 512, 40, 20), "r") %}
      <a:fld id="{C1FF6DA9-008F-8B48-92A6-B652298478BF}" type="slidenum">{{ style }}<a:t>‹#›</a:t></a:fld>
    {% endcall %}
  {% endcall %}
  {{ draw.colour_map }}
  <p:sldLayoutIdLst>
    {% for _ in layouts %}<p:sldLayoutId id="{{ 2147483648 + loop.index }}" r:id="rId{{ loop.index }}"/>{% endfor %}
  </p:sldLayoutIdLst>
  <p:txStyles>
    <p:titleStyle>
      <a:lvl1pPr algn="l"><a:defRPr sz="{{ title_size }}00" b="1">{{ draw.fill("tx2") }}<a:latin typeface="+mj-lt"/></a:defRPr></a:lvl1pPr>
    </p:titleStyle>
    <p:bodyStyle>
      <a:lvl1pPr marL="0" indent="0" algn="l">
        <a:buClr><a:schemeClr val="accent3"/></a:buClr><a:buNone/>
        <a:defRPr sz="2800">{{ draw.fill("tx1") }}<a:latin typeface="+mn-lt"/></a:defRPr>
      </a:lvl1pPr>
    </p:bodyStyle>
    <p:otherStyle><a:lvl1pPr><a:defRPr sz="2400">{{ draw.fill("tx1") }}<a:latin typeface="+mn-lt"/></a:defRPr></a:lvl1pPr></p:otherStyle>
  </p:txStyles>
</p:sldMaster>

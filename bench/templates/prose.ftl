<!DOCTYPE html>
<html lang="${language}" dir="${direction}"><head><meta charset="utf-8"><title>Terms</title><style>
/* base.css */
<#list faces as face>
@font-face { font-family: "${family}"; font-weight: ${face.weight}; src: url("asset:${face.file}") }
</#list>
body { font-family: "${family}", "Liberation Sans"; font-size: 10.5pt; line-height: 1.5 }
h2 { font-size: 12pt; break-after: avoid }
</style></head><body>
<#list sections as section>
<h2>${section?counter} ${section.title}</h2>
<#list section.paragraphs as p><p>${p.text} <b>${p.mark}</b> ${p.rest}</p></#list>
</#list>
</body></html>

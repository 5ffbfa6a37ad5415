<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>Handover</title><style>
/* base.css */
.picture { break-inside: avoid }
img { display: block; width: 150mm; height: 100mm }
</style></head><body>
<h1>Handover</h1>
<#list pictures as picture>
<div class="picture"><img alt="Figure" src="attachment:${picture.file}"><p>${picture.mark} ${picture.text}</p></div>
</#list>
</body></html>

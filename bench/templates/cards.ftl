<!DOCTYPE html>
<html lang="de"><head><meta charset="utf-8"><title>Katalog</title><style>
/* base.css */
.card { box-sizing: border-box; padding: 2mm; border: 0.5pt solid #ccc; break-inside: avoid }
.card p { margin: 1mm 0 }
.price { font-weight: bold; color: #14467c }
<#if layout == "flex">
.cards { display: flex; flex-wrap: wrap; gap: 4mm }
.card { display: flex; flex-direction: column; width: 53mm }
.card p { flex-grow: 1 }
.line { display: flex; justify-content: space-between; align-items: baseline }
<#else>
.cards { display: grid; grid-template-columns: repeat(3, 1fr); gap: 4mm }
.card { display: grid; grid-template-rows: auto 1fr auto }
.line { display: grid; grid-template-columns: 1fr auto; align-items: baseline }
</#if>
</style></head><body>
<h1>Katalog</h1>
<div class="cards"><#list items as item>
<div class="card">
<div class="line"><b>${item.name}</b><span>${item.mark}</span></div>
<p>${item.text}</p>
<div class="line"><span>${item.count} auf Lager</span><span class="price">${item.price?string("#,##0.00")} €</span></div>
</div>
</#list></div>
</body></html>

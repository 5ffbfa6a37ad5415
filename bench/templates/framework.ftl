<!DOCTYPE html>
<html lang="de"><head><meta charset="utf-8"><title>Auftrag</title>
<link rel="stylesheet" href="asset:framework.css">
<style>@page { size: A4; margin: 20mm }</style></head><body>
<div class="container">
<h1 class="fw-bold text-primary mb-3">Auftrag</h1>
<div class="row mb-4"><#list parties as party>
<div class="col-4"><div class="card"><div class="card-header">${party.mark}</div>
<div class="card-body"><p class="card-text text-secondary mb-0">${party.text}</p></div></div></div>
</#list></div>
<table class="table table-striped table-sm">
<thead><tr><th>Artikel</th><th>Bezeichnung</th><th>Status</th><th class="text-end">Menge</th><th class="text-end">Preis</th></tr></thead>
<tbody><#list items as item>
<tr><td class="fw-bold">${item.mark}</td><td>${item.name}</td><td><span class="badge bg-${item?item_cycle("success", "warning", "info")}">offen</span></td><td class="text-end">${item.count}</td><td class="text-end">${item.price?string("#,##0.00")} €</td></tr>
</#list></tbody></table>
<div class="alert alert-info d-flex justify-content-between mt-3"><span>Zahlbar in 30 Tagen</span><span class="fw-bold">Vielen Dank</span></div>
</div>
</body></html>

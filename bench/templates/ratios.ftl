<!DOCTYPE html>
<title>Speed</title>
<style>@page { size: 170mm 80mm; margin: 3mm 5mm } body { margin: 0 }</style>
${crms.chart({
  "type": "bar", "title": "Times as fast as the fastest other engine", "format": "0.0", "height": 72,
  "labels": workloads, "series": interfaces
})}

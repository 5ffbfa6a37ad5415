import { CircleCheck, CircleStop, Download, Printer, RotateCw, TriangleAlert } from "lucide-preact";
import { useState } from "preact/hooks";
import { path, send, withQuery } from "../api/client";
import type { ProblemJson } from "../api/problem";
import type { Warning } from "../output/preview";
import { Tabs } from "../ui/controls";
import { figure, moment, sentence } from "../ui/format";
import { Badge, Empty, Facts, Heading, Loading, Notice } from "../ui/layout";
import { useAction, useGet, useList, useRefresh } from "../ui/requests";
import { Table } from "../ui/table";
import { type Batch, Progress, REFRESH_MS, State } from "./progress";

interface Item {
  number: number;
  state: "pending" | "done" | "failed";
  row: number | null;
  reference: string | null;
  documentId: string | null;
  problem?: ProblemJson;
}

export function BatchPage({ id }: { id: string }) {
  const address = path`/crms/batches/${id}`;
  const [loaded, action] = [useGet<Batch>(address), useAction()];
  const batch = loaded.value;
  useRefresh(loaded, batch?.state === "running" ? REFRESH_MS : undefined);
  if (!batch) {
    return (
      <>
        <Heading title="Batch" />
        {loaded.notice ?? <Loading />}
      </>
    );
  }
  const { state, total, done, failed, format, mode, expired, steerable, endedAt, expiresAt } = batch;
  const steer = (how: string) => () => action.run(() => send("POST", `${address}/${how}`).then(loaded.reload));
  // FINAL documents are in the archive, so their batch keeps its list and its result.
  const isGone = expired && mode !== "FINAL";
  const hasResult = state !== "running" && done > 0 && !isGone;
  const warnings: Warning[] = history.state ?? [];
  return (
    <>
      <Heading title={`Batch of ${batch.template}`}>
        {steerable && state === "running" && (
          <button type="button" class="button" onClick={steer("cancel")}>
            <CircleStop /> Cancel
          </button>
        )}
        {steerable && state !== "running" && done < total && !expired && (
          <button type="button" class="button" onClick={steer("retry")}>
            <RotateCw /> Run the rest again
          </button>
        )}
        {hasResult &&
          format === "PDF" &&
          mode === "PREVIEW" &&
          Object.entries({ "One-sided print": false, "Two-sided print": true }).map(([words, duplex]) => (
            <a key={words} class="button" href={`${address}/volumes?duplex=${duplex}`} download>
              <Printer /> {words}
            </a>
          ))}
        {hasResult && (
          <a class="button primary" href={`${address}/result`} download>
            <Download /> Download all
          </a>
        )}
      </Heading>
      {loaded.notice ?? action.notice}
      {warnings.length > 0 && (
        <Notice tone="warning" icon={TriangleAlert} title="About the file">
          {warnings.map(({ detail }) => (
            <p key={detail} class="detail">
              {sentence(detail)}
            </p>
          ))}
        </Notice>
      )}
      <section class="card padded stack" aria-label="Progress of the batch">
        <div class="actions" role="status">
          <State {...batch} />
          <strong>
            {figure(done)} of {figure(total)} done{failed > 0 && `, ${figure(failed)} failed`}
          </strong>
        </div>
        <Progress {...batch} />
        <Facts
          of={{
            Documents: `${format} from revision ${batch.revision}, ${mode === "FINAL" ? "sealed and archived" : "as previews"}`,
            Started: `${moment(batch.createdAt)}, by ${batch.caller}`,
            Ended: endedAt && moment(endedAt),
            Download: isGone ? "It has expired" : mode === "FINAL" ? null : expiresAt && `Until ${moment(expiresAt)}`,
          }}
        />
      </section>
      {!isGone && <Items key={`${state} ${failed > 0}`} address={address} hasFailures={failed > 0} />}
    </>
  );
}

function Items({ address, hasFailures }: { address: string; hasFailures: boolean }) {
  const [state, setState] = useState(hasFailures ? "failed" : "");
  const items = useList<Item>(withQuery(`${address}/items`, { state }));
  const outcome = ({ problem, documentId }: Item) => {
    if (!problem) return documentId && <a href={path`/studio/archive/${documentId}`}>In the archive</a>;
    const details = problem.violations?.map(({ path, detail }) => `${path}: ${detail}`) ?? [problem.detail];
    return (
      <>
        {details.map(sentence).join(" ")}
        <p class="quiet small">
          {sentence(problem.hint)} Reference: {problem.instance?.replace("urn:uuid:", "")}
        </p>
      </>
    );
  };
  return (
    <>
      <div class="actions">
        <Tabs
          name="Items"
          value={state}
          onChange={setState}
          options={[
            ["", "All items"],
            ["failed", "Failed"],
            ["pending", "Waiting"],
          ]}
        />
      </div>
      <Table
        list={items}
        id={(item) => item.number}
        empty={<Empty icon={CircleCheck} title="There are none" />}
        columns={[
          { title: "Item", cell: (item) => item.number },
          { title: "Row", cell: (item) => item.row ?? "–" },
          { title: "Reference", cell: (item) => <span class="clipped">{item.reference ?? "–"}</span> },
          {
            title: "State",
            cell: ({ state }) => (
              <Badge tone={({ pending: "plain", done: "good", failed: "danger" } as const)[state]}>{state}</Badge>
            ),
          },
          { title: "Result", fit: "wide", cell: outcome },
        ]}
      />
    </>
  );
}

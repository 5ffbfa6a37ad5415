import { Badge } from "../ui/layout";

export interface Batch {
  id: string;
  state: "running" | "finished" | "cancelled";
  total: number;
  done: number;
  failed: number;
  template: string;
  revision: number;
  format: string;
  mode: string;
  caller: string;
  createdAt: string;
  endedAt: string | null;
  expiresAt: string | null;
  expired: boolean;
  steerable: boolean;
}

export const REFRESH_MS = 1000;

export function Progress({ done, failed, total }: Batch) {
  return <progress aria-label="Progress" value={done + failed} max={total} />;
}

export function State({ state, failed }: Batch) {
  if (state === "running") return <Badge tone="accent">Running</Badge>;
  if (state === "cancelled") return <Badge>Cancelled</Badge>;
  return failed > 0 ? <Badge tone="warning">Finished with failures</Badge> : <Badge tone="good">Finished</Badge>;
}

// What the engine and a Node runner's host process say to each other.
import type { Session } from '../../engine/runner.ts';

export type Listing = Pick<Session, 'units' | 'testFiles' | 'isolated'>;

export type HostRequest =
  | { start: string; ticket: number }
  | { compile: string; text: string }
  | { refresh: readonly string[] }
  | { close: true };

export type HostMessage =
  | { listing: Listing; compiles: boolean; refreshes: boolean }
  | { refreshed: boolean }
  | { compiled: { error?: string } }
  | { unavailable: string }
  | { ended: number; reason: string };

/**
 * The shapes that the server sends. docs/api.md describes them.
 *
 * @typedef {{preview: string, headline: string, lines: number, added?: number, removed?: number}} Result
 * @typedef {object} Tool
 * @property {string} id
 * @property {string} name
 * @property {string} server
 * @property {string} label
 * @property {string} argument
 * @property {string} description
 * @property {"running" | "ok" | "error" | "stopped"} status
 * @property {string | null} started_at
 * @property {boolean} background
 * @property {number | null} duration_ms
 * @property {Result | null} result
 *
 * @typedef {object} Card
 * @property {string} id
 * @property {string} kind
 * @property {string} agent_id
 * @property {string | null} timestamp
 * @property {string} preview
 * @property {number | null} seq its place in its thread; null while it is only announced
 * @property {number} at its play time
 * @property {number | null} gap_ms
 * @property {boolean} [abandoned]
 * @property {Tool} [tool]
 * @property {{topic: string, ends: boolean} & Record<string, any>} [notice]
 *
 * @typedef {Record<"input_tokens" | "cache_creation_input_tokens" | "cache_read_input_tokens" | "output_tokens", number>} Usage
 * @typedef {object} Agent
 * @property {string} agent_id
 * @property {string | null} parent_agent_id
 * @property {string | null} anchor_id
 * @property {string | null} anchored_by
 * @property {string} type
 * @property {string} description
 * @property {string} status
 * @property {Usage} usage
 * @property {string} model
 * @property {number} context_tokens
 * @property {number} steps
 * @property {number} errors
 * @property {string | null} error_id
 * @property {number} first_at
 * @property {number} last_at
 *
 * @typedef {{status: string, cause: string, since: string | null, facts: Record<string, any>}} Status
 * @typedef {Status & {progress: number | null, skew_ms: number, alive: boolean | null}} SessionStatus
 * @typedef {Status & {run_id: string, title: string, project: string, branch: string, updated_at: string}} Listing
 *
 * @typedef {object} About
 * @property {string} title
 * @property {string} project
 * @property {string} branch
 * @property {number | null} [indexing]
 * @property {string | null} [problem]
 * @property {number} [skipped_lines]
 * @property {number} [refused_agents]
 * @property {string | null} [successor]
 * @property {string | null} [predecessor]
 * @property {string | null} [resume_command]
 * @property {number | null} [trimmed]
 *
 * @typedef {{start: number, end: number, waits: [number, number][]}} Extent
 * @typedef {Extent & Record<"edges" | "steps" | "subagents" | "prompts" | "errors" | "slow", number[]>} Overview
 * @typedef {{role: string, form: string, html: string, page: number, pages: number, facts: Record<string, any>}} Part
 * @typedef {{kinds?: string[], tool?: string, agent_id?: string, errors?: boolean}} Filter
 *
 * @typedef {object} Summary
 * @property {Card[]} slowest
 * @property {{cause: string, at: number, duration_ms: number, id: string | null, retries: number}[]} waits
 * @property {{path: string, added: number, removed: number, edits: {id: string, added: number, removed: number}[]}[]} files_changed
 * @property {{description: string, status: string}[]} todos
 * @property {Record<"model_ms" | "tools_ms" | "waiting_ms", number>} time
 * @property {{usd: number | null, estimated: boolean, logged_usd: number | null, estimate_usd: number | null}} cost
 * @property {{model: string, usage: Usage, usd: number | null}[]} models
 * @property {Record<string, number | null>} agent_costs
 * @property {{tokens: number, window: number | null}} context
 *
 * @typedef {{type: string, content: any, run_id?: string, timestamp?: string, cursor?: string, id?: number}} Event
 * @typedef {{signal?: AbortSignal, onMore?: (content: any) => void}} AskOptions
 *
 * All that a session's view knows of where its data comes from: the socket, or an exported file.
 * @typedef {object} Source
 * @property {boolean} live
 * @property {() => number} now the time on the server's clock
 * @property {(runId: string, onEvents: (events: Event[]) => void) => void} follow begins with a snapshot
 * @property {(runId: string) => void} unfollow
 * @property {(type: string, given: Record<string, any>, options?: AskOptions) => Promise<any>} ask
 */
export {};

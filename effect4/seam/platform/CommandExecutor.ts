export type { ChildProcessSpawner as CommandExecutor } from "effect/process/ChildProcessSpawner"

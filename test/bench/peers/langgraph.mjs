import { Annotation, END, Send, START, StateGraph } from "@langchain/langgraph"

/** One `Send` for each task, to a node with a retry policy and a timeout. */
export const send = async ({ inputs, concurrency, timeoutMillis, work }) => {
  const append = (all, more) => (all.push(...more), all)
  const State = Annotation.Root({ results: Annotation({ reducer: append, default: () => [] }) })
  const retryPolicy = { maxAttempts: 3, initialInterval: 0, jitter: false, logWarning: false, retryOn: () => true }
  const graph = new StateGraph(State)
    .addNode("work", async ({ input }) => ({ results: [await work(input)] }), { retryPolicy, timeout: timeoutMillis })
    .addConditionalEdges(START, () => inputs.map((input) => new Send("work", { input })))
    .addEdge("work", END)
    .compile()
  return (await graph.invoke({}, { maxConcurrency: concurrency })).results
}

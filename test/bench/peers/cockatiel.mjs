import { bulkhead, ConstantBackoff, handleAll, retry, timeout, TimeoutStrategy, wrap } from "cockatiel"

const retries = () => retry(handleAll, { maxAttempts: 2, backoff: new ConstantBackoff(0) })

/** The policies composed as the README shows: a bulkhead, a retry and an aggressive timeout. */
export const documented = ({ inputs, concurrency, timeoutMillis, work }) => {
  const policy = wrap(
    bulkhead(concurrency, inputs.length),
    retries(),
    timeout(timeoutMillis, TimeoutStrategy.Aggressive)
  )
  return Promise.all(inputs.map((input) => policy.execute(() => work(input))))
}

/** A pool of workers in place of the bulkhead, and a cooperative timeout that does not abort on return. */
export const tuned = async ({ inputs, concurrency, timeoutMillis, work }) => {
  const policy = wrap(
    retries(),
    timeout(timeoutMillis, { strategy: TimeoutStrategy.Cooperative, abortOnReturn: false })
  )
  const results = []
  const queue = inputs.entries()
  const worker = async () => {
    for (const [index, input] of queue) results[index] = await policy.execute(() => work(input))
  }
  await Promise.all(Array.from({ length: concurrency }, worker))
  return results
}

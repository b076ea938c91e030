import type { Failure, Problem } from './schema'

/** A refusal by the API, or with status 0, no answer from it. */
export class ApiError extends Error implements Failure {
  status: number
  title: string
  detail: string
  problems: Problem[]
  requestId: string
  /** It was a write that got no answer, so the server may have carried it out. */
  mayHaveActed = false

  constructor(status: number, failure: Partial<Failure> = {}) {
    super(failure.detail)
    this.status = status
    this.title = failure.title ?? ''
    this.detail = failure.detail ?? ''
    this.problems = failure.problems ?? []
    this.requestId = failure.requestId ?? ''
  }

  /** Nothing came back, or only a proxy's own failure. */
  get unanswered() {
    return this.status === 0 || (this.status >= 500 && this.problems.length === 0)
  }
}

export const statusOf = (error: unknown) => (error instanceof ApiError ? error.status : undefined)

export const problemsOf = (error: unknown) => (error instanceof ApiError ? error.problems : [])

export const hasCode = (error: unknown, code: string) => problemsOf(error).some((problem) => problem.code === code)

/** The write was a repeat, and its first try worked although the reply to that was lost. */
export const isDoneAlready = (error: unknown) => hasCode(error, 'doneAlready')

/** For the catch of a write whose reply is not needed. */
export function unlessDoneAlready(error: unknown) {
  if (!isDoneAlready(error)) throw error
}

export const isError = (problem: Problem) => problem.severity === 'error'

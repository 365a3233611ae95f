const HTTP_STATUSES = {
  CANCELLED: 499,
  UNKNOWN: 500,
  INVALID_ARGUMENT: 400,
  DEADLINE_EXCEEDED: 504,
  NOT_FOUND: 404,
  ALREADY_EXISTS: 409,
  PERMISSION_DENIED: 403,
  RESOURCE_EXHAUSTED: 429,
  FAILED_PRECONDITION: 400,
  ABORTED: 409,
  OUT_OF_RANGE: 400,
  UNIMPLEMENTED: 501,
  INTERNAL: 500,
  UNAVAILABLE: 503,
  DATA_LOSS: 500,
  UNAUTHENTICATED: 401,
} as const;

export type FaultCode = keyof typeof HTTP_STATUSES;

/** A failure under a gRPC status name. Its message is safe to show. */
export class Fault extends Error {
  readonly code: FaultCode;

  constructor(code: FaultCode, message: string) {
    super(message);
    this.code = code;
  }

  get httpStatus(): number {
    return HTTP_STATUSES[this.code];
  }
}

export interface CallContext {
  /** Null for a list of the tables. */
  readonly table: string | null;
  readonly place: string;
  readonly endpoint: string;
  readonly appProfile: string | null;
  readonly deadlineMs: number;
}

/** A server may quote the request's credentials back: a header, one of Google's access tokens, or a JWT. */
function withoutTokens(text: string): string {
  return text.replace(/Bearer\s+\S+|ya29\.[\w.-]+|eyJ[\w-]+\.[\w.-]+/gi, '[token]').slice(0, 400);
}

/** Names the cause and the next step, and then what the server said. */
export function explainFault({ code, message }: Fault, context: CallContext): Fault {
  // grpc-js ends a connection error with this heading, even when nothing follows it.
  const said = withoutTokens(message.replace(/(?<!\s)\s*Resolution note:\s*$/, '')).trim();
  return new Fault(code, [adviceFor(code, said, context), said && `Details: ${said}`].filter(Boolean).join(' '));
}

function adviceFor(
  code: FaultCode,
  said: string,
  { table, place, endpoint, appProfile, deadlineMs }: CallContext,
): string {
  if (table === null && !['UNAUTHENTICATED', 'UNAVAILABLE', 'DEADLINE_EXCEEDED', 'CANCELLED'].includes(code))
    return `The tables of ${place} could not be listed${code === 'PERMISSION_DENIED' ? ', which takes the permission bigtable.tables.list' : ''}. Type a table's name instead.`;
  if (/app(?:lication)?.?profile/i.test(said) && code !== 'PERMISSION_DENIED') {
    return `The app profile ${appProfile ?? 'default'} cannot be used in ${place}. Start keyspan again with another --app-profile, or with none.`;
  }
  switch (code) {
    case 'NOT_FOUND':
      return `The table ${table} was not found in ${place}. Check its name, and the --project and --instance that keyspan was started with.`;
    case 'PERMISSION_DENIED':
      return `Permission to read ${table} in ${place} was denied. Ask for the role roles/bigtable.reader on it.`;
    case 'UNAUTHENTICATED':
      return 'The credentials are missing, expired or not accepted. Run gcloud auth application-default login, or renew the key file, then try again.';
    case 'UNAVAILABLE':
      return `${endpoint} could not be reached, or broke off its answer. Check that it is running and reachable, then try again.`;
    case 'DEADLINE_EXCEEDED':
      return `${endpoint} did not finish answering within the deadline of ${deadlineMs / 1000} s. Try again, or ask for less.`;
    case 'CANCELLED':
      return 'The call was cancelled. Try again.';
    default:
      return `The read of ${table} failed, and nothing of it is kept. Try again.`;
  }
}

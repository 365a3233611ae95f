/* The names that secrets go by. */

export const NAME = /[\w.-]+|密码|密碼|密钥|口令|パスワード|비밀번호|암호|пароль|contraseña/giu;
export const MAY_BE_NAME =
  /pass|pw|psw|secret|token|cred|jaas|key|auth|user.?info|cookie|sig|sas|kennwort|senha|[^\0-~]/i;
const ANYWHERE =
  /pass(?:w(?:or)?[dt]|phrase|code)|pwd|psw|secret|token(?!iz|s$)|credential|kennwort|senha|jaas\W?config|authori[sz]ation|user[._-]?info|cookie|signature|[^\0-~]/i;
const KIND_OF_KEY =
  /(?:api|app|access|private|account|shared|signing|encryption|master|license|client|auth|sas|ssl|tls|ssh|session|subscription|store|hmac|jwt|aes)[._-]?key/i;
/** Too short to count inside other words, or before them. */
const LAST_WORD =
  /(?:(?<!by|com|sur)pass|(?:^|[._-])(?:pw|auth|creds?|sig|sas))(?:[._-]?(?:\d+|value|str|config|hash|header))?$/;
/** An environment variable such as `STRIPE_KEY`, unless it names a key of a table. */
const SERVICE_KEY = /(?<!ROW|PRIMARY|FOREIGN|START|END|STOP|SPLIT|CHUNK|PARTITION|SORT|MIN|MAX|FIRST|LAST)_KEY$/;

export function isSecretName(name: string): boolean {
  if (!MAY_BE_NAME.test(name)) return false;
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase();
  return ANYWHERE.test(name) || KIND_OF_KEY.test(name) || SERVICE_KEY.test(name) || LAST_WORD.test(words);
}

/** Whether any word of a text is such a name. */
export function namesSecret(text: string): boolean {
  return (text.match(NAME) ?? []).some(isSecretName);
}

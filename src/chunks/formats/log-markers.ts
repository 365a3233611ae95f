/* What tells a Flink CDC log from other text. The page needs these without the reader. */

export const CLASS_MARKER = /SnapshotSplit(?:Info)?\{/;
/** A chunk's fields, with or without the class before them. Gson writes `=` as an escape. */
export const FIELDS_MARKER =
  /SnapshotSplit(?:Info)?\{tableId(?:=|\\u003d)[^\n{]*?, splitId|splitId='[^'\n]*', split(?:KeyType|Start)=/;
/** What the splitter and the readers log. */
export const PHRASE_MARKER =
  /(?:Finished exporting|Exported) \d+ records for split |Exporting data from split |The (?:actual )?distribution factor (?:of|for) table |Use (?:un)?evenly-sized chunks? \w+ (?:for )?table |Split table \S+ into \d+ chunks/;

/** A frame of a stack trace. */
export const TRACE_MARKER = /\bat (?:org\.apache\.flink|com\.ververica)\.cdc\./;

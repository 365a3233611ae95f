import type { Library } from '../../../code/run/model.ts';
import { loadGrammar, type Grammar, type Parse } from '../../../code/syntax/parser.ts';
import type { Program, WithProgram } from '../../../code/tree.ts';
import { syntaxError } from '../../../core/base/finding.ts';
import { GivenValues } from '../../../text/needs.ts';
import { blank } from '../../../text/noise.ts';
import type { Passage } from '../../../text/passages/passage.ts';
import type { TextReading } from '../../model/reading.ts';
import { passagesInCode } from './passages.ts';
import { readCode } from './read.ts';

export interface CodeReader {
  read(text: string, given: GivenValues): TextReading;
  passagesIn(text: string, reading: TextReading): Passage[];
}

type Lower = (text: string, parse: Parse) => Program;

/** People write this where they have cut lines out. */
const ELLIPSIS = /^[ \t]*(?:\.{3,}|…);?[ \t]*$/gm;

/** `grammarFor` may choose another grammar for a text. Where none can start, the reader says so of every text. */
export function loaderOf(
  wasm: string,
  lower: Lower,
  library: Library,
  grammarFor?: (text: string, usual: Grammar) => Grammar,
): () => Promise<CodeReader> {
  const readerOf = (usual: Grammar): CodeReader => {
    const programOf = (text: string): WithProgram => {
      const source = library.language === 'python' ? text : text.replace(ELLIPSIS, blank);
      const grammar = grammarFor?.(source, usual) ?? usual;
      return (work) => grammar((parse) => work(lower(source, parse)));
    };
    return {
      read(text, given) {
        const withProgram = programOf(text);
        return withProgram((program) => readCode(text, program, library, given, withProgram));
      },
      passagesIn: (text, reading) => programOf(text)((program) => passagesInCode(text, program, library, reading)),
    };
  };
  const refuse = (): never => {
    throw syntaxError(
      'Reading code needs WebAssembly, which is blocked here or has failed to start',
      undefined,
      'Your text is kept, and every other format still reads. Allow WebAssembly and reload, or use the “keyspan” command.',
    );
  };
  return () => loadGrammar(wasm).then(readerOf, () => ({ read: refuse, passagesIn: refuse }));
}

import type { EditorState } from '@codemirror/state';
import { FIELDS_MARKER } from '../../chunks/formats/log-markers.ts';
import { MIB } from '../../core/base/limits.ts';
import { isSameSlot, mainSlot, type Slot } from '../../document/inputs.ts';
import { isForNeighbour, isMisplaced, isStoredWork } from '../../document/router.ts';
import { takeText } from '../intake/intake.ts';

const CONTEXT_LENGTH = 2000;

/** Takes a paste that does not belong in this editor. Returns whether it did. */
export function takesPaste(text: string, state: EditorState, slot: Slot): boolean {
  const isLongLog = text.length > MIB && isSameSlot(slot, mainSlot('chunks')) && FIELDS_MARKER.test(text);
  const isElsewhere = isStoredWork(text)
    ? !isInCommentOrString(state)
    : isLongLog || isMisplaced(text, slot) || isForNeighbour(text, slot);
  if (isElsewhere) takeText(text);
  return isElsewhere;
}

/** There a link is the user's own text. */
function isInCommentOrString(state: EditorState): boolean {
  const { from } = state.selection.main;
  const earlier = state.sliceDoc(Math.max(0, from - CONTEXT_LENGTH), from);
  const line = earlier.slice(earlier.lastIndexOf('\n') + 1);
  const isInBlock = earlier.lastIndexOf('/*') > earlier.lastIndexOf('*/');
  const isInString = /['"]/.test(line.replaceAll(/"[^"]*"|'[^']*'|(?<=[a-z]{2})'(?=[a-z])/gi, ''));
  return isInBlock || isInString || /--|\/\/|(?:^|\s)#/.test(line);
}

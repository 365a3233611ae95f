import { Option } from 'commander';
import { LANE_EXPORTS } from '../scan/explain/export/lane-exports.ts';
import type { LaneExport } from '../scan/model/format.ts';

const nameOf = ({ label }: LaneExport): string => label.toLowerCase().replaceAll(' ', '-');

export function exportOption(description: string): Option {
  return new Option('--as <form>', description).choices(LANE_EXPORTS.map(nameOf)).conflicts('json');
}

export function exportNamed(name: string | undefined): LaneExport | undefined {
  return LANE_EXPORTS.find((each) => nameOf(each) === name);
}

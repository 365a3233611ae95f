#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { messageOf } from '../core/base/finding.ts';
import { printable } from '../core/base/words.ts';
import { DEFAULT_PORT } from '../document/link.ts';
import { PAGE_FILE } from '../document/saved-page.ts';
import { FORMAT_NAMES } from '../document/views.ts';
import { MOST_JOBS } from '../scan/analysis/sets/cutting.ts';
import type { Values } from '../text/needs.ts';

import { checkCommand } from './check/check.ts';
import { coverCommand } from './cover.ts';
import { decodeCommand } from './decode.ts';

import { diffCommand } from './diff/diff.ts';
import { explainCommand } from './explain.ts';
import { exportOption } from './export.ts';
import { linkCommand, type LinkOptions } from './link.ts';
import type { ServeOptions } from './serve.ts';
import { shardCommand } from './shard.ts';
import { UsageError } from './usage-error.ts';

const PAGE_FOLDER = '../page';
const BLANK_PAGE = `../${PAGE_FILE}`;

function portNumber(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}

function jobCount(text: string): number {
  if (/^\d{1,4}$/.test(text) && Number(text) >= 1 && Number(text) <= MOST_JOBS) return Number(text);
  throw new InvalidArgumentError(`It is a number from 1 to ${MOST_JOBS}.`);
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** A name may be an expression, so an “=” in brackets or quotes, or in a comparison, is part of it. */
function namedValue(text: string, earlier: Values = {}): Values {
  const masked = text.replace(/"[^"=]*="|\([^()]*\)|\s[=!<>]==?\s/g, (part) => '_'.repeat(part.length));
  const at = masked.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('Write it as NAME=TEXT.');
  return { ...earlier, [text.slice(0, at)]: text.slice(at + 1) };
}

function withLayout(command: Command): Command {
  return command.option('--layout <text|file>', "the key's parts, such as '{tenant}#{id:int64}', or a row key schema");
}

function withValues(command: Command): Command {
  return withLayout(command).option(
    '--value <name=text>',
    'a value that the text leaves open, with \\xNN escapes (repeatable)',
    namedValue,
  );
}

function withBase(command: Command): Command {
  return command.option('--base <url>', 'where the page is hosted', `http://127.0.0.1:${DEFAULT_PORT}/`);
}

function withInputs(command: Command): Command {
  return withValues(command)
    .option('--samples <file>', 'sampled row keys, with optional offsets')
    .option(
      '--key <key>',
      "a key to look up: \\xNN escapes or 'part = value, …' for a scan, a plain value for chunks (repeatable)",
      repeated,
    )
    .option('--keys <file>', 'a list of row keys to look up: one on each line, a CSV, or the output of a scan')
    .option('--column <file>', "for chunks: the key's column, or a sample of it")
    .addOption(new Option('--format <name>', 'read the text as this format, without detection').choices(FORMAT_NAMES))
    .option('--table <name>', 'which scan of a script or a source file, or which table of a log');
}

const program = new Command('keyspan')
  .description('See which row keys a Flink job reads from Bigtable or HBase, and which CDC chunk holds a key.')
  .version(version)
  .exitOverride()
  .showHelpAfterError('Run keyspan --help for usage.')
  .addHelpText(
    'after',
    `
Examples:
  keyspan                                        serve the page
  keyspan --project P --instance I               serve it with live samples
  keyspan explain job.sql --key 'user#17'        is this row read?
  keyspan explain job.sql --keys missing.txt     why are these rows missing?
  keyspan explain samples.csv                    where is the table's data?
  keyspan explain jm.log tm.log.gz               why is this snapshot slow?
  cbt read t | keyspan decode -                  what is in these rows?
  keyspan link job.sql --samples samples.csv     a link for a colleague
  keyspan link job.sql --page job.html           one file that opens in any browser
  keyspan shard job.sql --into 6 --samples s.csv cut a backfill into six jobs
  keyspan shard query.txt --as connector-options turn a query into Flink options
  keyspan cover job.sql jobs/*.sql               do they read each key once?
  keyspan check .                                fail on a scan that looks wrong
  keyspan diff --git origin/main                 which keys does a change add or drop?

explain exits with 0, with 1 when there is an error finding, and with 2 when called wrongly.
check exits with 1 when it fails. diff and cover exit with 1 when the keys differ, and with 2 when they cannot tell.`,
  );

program
  .command('serve', { isDefault: true })
  .description('serve the page on 127.0.0.1 and print its URL (the default)')
  .option('--port <number>', 'the port; 0 takes a free one', portNumber, DEFAULT_PORT)
  .option('--project <id>', 'with --instance, also proxy reads of live samples and rows')
  .option('--instance <id>', 'the Bigtable instance')
  .option('--app-profile <id>', 'route the reads through this app profile')
  .option('--emulator-endpoint <host:port>', 'read from an emulator (default: BIGTABLE_EMULATOR_HOST)')
  .option('--service-account-key-file <file>', 'use this key in place of Application Default Credentials')
  .allowExcessArguments()
  .action(async (options: ServeOptions, { args: [word] }: Command) => {
    if (word !== undefined)
      throw new UsageError(
        `There is no command '${word}'. The commands are serve, explain, decode, link, shard, cover, check and diff.`,
      );
    const { serveCommand } = await import('./serve.ts');
    await serveCommand(options, new URL(PAGE_FOLDER, import.meta.url));
  });

withInputs(program.command('explain').description('say what a job reads, and what looks wrong'))
  .argument(
    '[input...]',
    "a file, a plan file, a link, or - for standard input; or a CDC job's logs, options and figures",
  )
  .option('--json', 'print the report as JSON')
  .action(explainCommand);

withBase(withInputs(program.command('link').description('print a link that opens this input in the page')))
  .argument('[input...]', "a file, or - for standard input; or a CDC job's logs, options and figures")
  .option('--whole-text', 'send all of the text with recognised secrets blanked, and not only what the answer needs')
  .option('--page <file>', 'print no link, and write the whole page with this input inside')
  .action((inputs: string[], options: LinkOptions) =>
    linkCommand(inputs, options, new URL(BLANK_PAGE, import.meta.url)),
  );

withLayout(program.command('decode').description('print rows, keys or one value in readable form, with guessed types'))
  .argument('<file>', 'output of the HBase shell or cbt, or keys or values one a line; or - for standard input')
  .option('--types <file>', 'a Flink DDL, or a .proto file (repeatable)', repeated)
  .addOption(new Option('--csv', 'print a line of CSV for each row').conflicts('json'))
  .option('--json', 'print the report as JSON')
  .action(decodeCommand);

withValues(program.command('shard').description('cut a job into several, or give what is left of it after a key'))
  .argument('<file>', 'the job, or - for standard input')
  .option('--into <n>', 'how many jobs', jobCount)
  .option('--after <key>', "leave out this key and all before it: \\xNN escapes or 'part = value, …'")
  .option('--samples <file>', 'sampled row keys to cut at, with optional offsets')
  .option('--keys <file>', 'row keys to cut at, where the samples are too few')
  .option('--table <name>', 'which scan of a script or a source file')
  .addOption(exportOption('write the ranges in this form, in place of your own text; alone, it converts the whole job'))
  .option('--out <dir>', 'write a file for each job; none is overwritten')
  .option('--json', "print each job's ranges and size as JSON")
  .action(shardCommand);

withValues(program.command('cover').description('check that some jobs together read each key of a range exactly once'))
  .argument('<whole>', 'a job or some ranges that say what should be read')
  .argument('<jobs...>', 'the jobs; each scan of that table is one')
  .option('--table <name>', 'which table, where the files read several')
  .option('--json', 'print the ranges as JSON')
  .action(coverCommand);

withValues(
  program.command('check').description('look at every scan of some files, and fail on what is known to be wrong'),
)
  .argument('<paths...>', 'folders, source files, scripts or templates; files without a scan are skipped')
  .option('--samples <file>', 'sampled row keys, with optional offsets')
  .option('--reads <key>', 'fail unless some scan reads this key (repeatable)', repeated)
  .option('--skips <key>', 'fail if any scan reads this key (repeatable)', repeated)
  .option('--table <name>', 'limit --reads and --skips to the scans of this table')
  .option('--strict', 'also fail on a scan with a missing value or a probable answer')
  .addOption(new Option('--format <name>', 'github prints annotations').choices(['text', 'github']).default('text'))
  .addOption(
    new Option('--fail-on <severity>', 'the lowest severity that fails the check')
      .choices(['warning', 'error'])
      .default('warning'),
  )
  .option('--json', 'print the scans and the findings as JSON')
  .action(checkCommand);

withBase(withValues(program.command('diff').description('say which keys a change adds or drops')))
  .argument('[paths...]', 'the file before and the file after; with --git, the folders or files to compare')
  .option('--git <revision>', 'compare every scan in the working tree with this revision')
  .addOption(new Option('--markdown', 'print it for a pull request').conflicts('json'))
  .option('--json', 'print the ranges as JSON')
  .action(diffCommand);

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // The reader has gone, as `head` does.
    if (error.code === 'EPIPE') process.exit();
    throw error;
  });
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    process.stderr.write(`keyspan: ${printable(messageOf(error))}\n`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}

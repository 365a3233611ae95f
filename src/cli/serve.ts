import { fileURLToPath } from 'node:url';
import { startServer } from '../proxy/server.ts';

interface ServeOptions {
  readonly port: number;
}

const PAGE_FOLDER = '../page';

export async function serveCommand({ port }: ServeOptions): Promise<void> {
  const server = await startServer(fileURLToPath(new URL(PAGE_FOLDER, import.meta.url)), port).catch(
    (error: NodeJS.ErrnoException) => {
      throw error.code === 'EADDRINUSE'
        ? new Error(
            `Port ${port} is in use, perhaps by another keyspan. Choose one with --port, or --port 0 for a free one.`,
          )
        : error;
    },
  );
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void server.close());
  process.stdout.write(`${server.origin}/\n`);
}

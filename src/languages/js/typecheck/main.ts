// The process that checks types: it takes one request, and answers as it goes.
import { UserError } from '../../../errors.ts';
import { relativePath } from '../../../slashes.ts';
import { checkMutants } from './check.ts';
import type { TypeProblem } from './compiler.ts';
import type { Reply, Request } from './protocol.ts';

const send = (reply: Reply): Promise<unknown> => new Promise((resolve) => process.send!(reply, resolve));

process.once('message', async (request: Request) => {
  const objection = ({ file, code, message }: TypeProblem): string =>
    `TS${code} in ${relativePath(request.root, file)}: ${message}`;
  try {
    for (const rulings of checkMutants(request, (notice) => void send({ notice }))) {
      await send({ rulings: rulings.map(({ mutant, problem }) => [mutant.id, problem ? objection(problem) : null]) });
    }
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    await send({ mistake: error.message });
  }
  process.exit();
});

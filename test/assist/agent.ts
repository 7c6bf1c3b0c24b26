// Talks to `allele mcp` through the protocol's own client.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { cli } from '../project.ts';

export async function connectAgent(project) {
  const client = new Client({ name: 'agent', version: '1' });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [cli, 'mcp', project.root],
    env: project.env,
  });
  await client.connect(transport);
  onTestFinished(() => client.close());
  /** A failure's text starts with "error: ". */
  async function call(name, input = {}, options = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input }, { timeout: 120_000, ...options });
    return (isError ? 'error: ' : '') + content[0].text;
  }
  return { client, call };
}

/** That of the card in an answer. */
export const idIn = (answer) => /Recheck .*?(?:"ids":\["|--mutation )([^"\s]+)/.exec(answer)[1];

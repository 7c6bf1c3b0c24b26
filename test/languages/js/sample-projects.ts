// One small project for each kind of source, with the packages that it needs.
const toolchain = (...names) =>
  Object.fromEntries(['vitest', ...names].map((name) => [name, `../test/toolchains/components/node_modules/${name}`]));

export const vue = {
  packages: toolchain('vue', '@vitejs/plugin-vue', 'jsdom'),
  files: {
    'vitest.config.js': `import vue from '@vitejs/plugin-vue';
export default { plugins: [vue()], test: { environment: 'jsdom' } };`,
    'src/Counter.vue': `<template>
  <button :title="title" @click="add">{{ label }} {{ count }}{{ isFull ? '!' : '' }}</button>
</template>
<script lang="ts">
export const title: string = 'counter';
const LABEL = 'Count';
</script>
<script setup lang="ts">
import { computed, ref } from 'vue';
const { limit = 1 + 1 } = defineProps({ label: { type: String, default: LABEL }, limit: Number });
const emit = defineEmits(['full']);
const count = ref(0);
const isFull = computed(() => count.value >= limit);
function add(): void {
  count.value++;
  if (isFull.value) emit('full');
}
</script>
`,
    'a.test.js': `import { expect, test } from 'vitest';
import { createApp, nextTick } from 'vue';
import Counter from './src/Counter.vue';
test('counts', async () => {
  const button = createApp(Counter).mount(document.createElement('div')).$el;
  expect(button.textContent).toBe('Count 0');
  button.click();
  button.click();
  await nextTick();
  expect(button.textContent).toBe('Count 2!');
});`,
  },
};

export const svelte = {
  packages: toolchain('svelte', '@sveltejs/vite-plugin-svelte', 'jsdom'),
  files: {
    'vitest.config.js': `import { svelte } from '@sveltejs/vite-plugin-svelte';
export default { plugins: [svelte()], resolve: { conditions: ['browser'] }, test: { environment: 'jsdom' } };`,
    'src/Runes.svelte': `<script module lang="ts">const title: string = 'runes';</script>
<script lang="ts">
  let { label = 'Count' } = $props();
  let count = $state(0);
  const twice = $derived(count * 2);
</script>
<button {title} onclick={() => count++}>{label} {twice}</button>
`,
    'src/Legacy.svelte': `<button on:click={() => count++}>{runs} {twice}</button>
<script>
  let count = 0;
  let runs = 0;
  const note = () => runs++;
  $: twice = count * 2;
  $: if (count >= 0) note();
</script>
`,
    'a.test.js': `import { expect, test } from 'vitest';
import { flushSync, mount } from 'svelte';
import Legacy from './src/Legacy.svelte';
import Runes from './src/Runes.svelte';
test.each([[Runes, 'Count 2'], [Legacy, '2 2']])('counts %#', (component, text) => {
  const target = document.body.appendChild(document.createElement('div'));
  mount(component, { target });
  flushSync();
  target.querySelector('button').click();
  flushSync();
  expect(target.textContent).toBe(text);
});`,
  },
};

export const html = {
  packages: toolchain('jsdom'),
  files: {
    'src/page.html': `<!doctype html>
<script type="application/json">{ "a": true }</script>
<!-- <script>a + b</script> -->
<p id="total"></p>
<script>function total(price, count) { return count > 9 ? price * 9 : price * count }</script>
<SCRIPT>
  document.getElementById('total').textContent = total(3, 2)
</SCRIPT>
`,
    'a.test.js': `import fs from 'node:fs';
import { JSDOM } from 'jsdom';
import { expect, test } from 'vitest';
test('shows the total', () => {
  const { document } = new JSDOM(fs.readFileSync('src/page.html', 'utf8'), { runScripts: 'dangerously' }).window;
  expect(document.querySelector('p').textContent).toBe('6');
});`,
  },
};

export const flow = {
  packages: toolchain('flow-remove-types'),
  files: {
    'vitest.config.js': `import removeTypes from 'flow-remove-types';
export default { plugins: [{ name: 'flow', enforce: 'pre', transform: (code) => removeTypes(code).toString() }] };`,
    'src/price.js': `// @flow
import type { Item } from './item';
opaque type Unit = 'é😀' | 'kg';
const first = <T>(items: $ReadOnlyArray<T>): ?T => items[0];
export const price = (items: Array<Item>): {|
  +total: number,
|} => {
  const item = first<Item>(items);
  return { total: item ? (item.price: number) * 2 : 0 };
};
`,
    'a.test.js': `import { expect, test } from 'vitest';
import { price } from './src/price.js';
test('doubles', () => expect(price([{ price: 3 }])).toEqual({ total: 6 }));`,
  },
};

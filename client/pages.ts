/** Each page is read only when the loop asks for it. */
export async function* pages<Page extends { readonly next: unknown }>(
  read: (after?: NonNullable<Page['next']>) => Promise<Page>,
): AsyncGenerator<Page> {
  for (let page = await read(); ; page = await read(page.next)) {
    yield page;
    if (page.next == null) return;
  }
}

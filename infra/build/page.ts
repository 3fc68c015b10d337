/** The web page as one document, and the content security policy that fits it. */
export async function buildPage(): Promise<{ html: string; policy: string }> {
  return {
    html: '<!doctype html><html lang="en"><title>Tic-tac-toe</title><a href="v1/openapi.json">The API</a></html>',
    policy: "default-src 'none'",
  };
}

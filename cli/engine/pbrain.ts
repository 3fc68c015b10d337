#!/usr/bin/env node
// The engine as a command of its own. Piskvork passes no arguments, and uses pipes only for a name that starts with `pbrain-`.
import { play } from './command.ts';

await play();

// The keys of a league's items, which share one partition.
import type { Due, Standing } from '../formats/league.ts';
import type { Key } from '../table.ts';

export const partitionOf = (league: string): string => `league#${league}`;

export const keyIn = (league: string, sk: string): Key => ({ pk: partitionOf(league), sk });

/** For keys that sort the newest first. */
export const countDown = (number: number): string =>
  String(Math.max(Number.MAX_SAFE_INTEGER - number, 0)).padStart(16, '0');

export const resultKey = (number: number): string => `result#${countDown(number)}`;

export const memberKey = (key: string): string => `member#${key}`;

export const roleKey = (key: string): string => `role#${key}`;

export const SETTINGS_KEY = 'settings';

/** By the user's tag, so that the results of one who was erased stay out of their next history. */
export const historyKey = (tag: string, number: number): string => `history#${tag}#${countDown(number)}`;

/** An item of its own, so that a late copy of the result can't undo it. */
export const voidKey = (number: number): string => `void#${number}`;

export const markerKey = ({ id, nonce }: Due): string => `counted#${id}#${nonce}`;

/** Keeps a rating below zero in order. */
const RATING_OFFSET = 500_000;

/** Sorts by whole rating. */
export const levelOf = (rating: number): string => String(Math.round(rating) + RATING_OFFSET).padStart(6, '0');

export const placeOf = ({ rating, tag }: Standing): string => `${levelOf(rating)}.${tag}`;

/** With the member's version in it, the late deletion of an old row can't hit a newer one. */
export const rowKey = (standing: Standing, version: number): string => `row#${placeOf(standing)}#${version}`;

/** A user's leagues are listed under their member key, so not even a late write here holds their id. */
export const membershipsOf = (key: string): string => `leagues#${key}`;

/** The same for the leagues in which they have a role. That doesn't expire with their standing. */
export const rolesOf = (key: string): string => `roles#${key}`;

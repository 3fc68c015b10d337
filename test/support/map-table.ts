// The `Table` port on a Map, which is quick to make and to copy. table.test.ts holds it to the port's promises.

const nameOf = ({ pk, sk }) => `${pk} ${sk}`;
const order = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));

function holds(condition, item) {
  if (!condition || !item) return condition?.is !== 'equal';
  if (condition.is === 'equal') return Object.entries(condition.values).every(([name, value]) => item[name] === value);
  const stored = item[condition.attribute];
  return condition.is === 'absent_or_below' && typeof stored === 'number' && stored < condition.value;
}

/** Its items never change, so a copy of `items` is a copy of the table. */
export function mapTable(items = new Map()) {
  const store = (item) =>
    items.set(nameOf(item), Object.fromEntries(Object.entries(item).filter(([, value]) => value !== null)));
  return {
    items,
    get: async (key) => items.get(nameOf(key)),
    getEach: async (keys) => keys.map((key) => items.get(nameOf(key))),
    async getRange(pk, first, last, slice) {
      const found = [...items.values()].filter(
        (item) => item.pk === pk && order(first, item.sk) <= 0 && order(item.sk, last) <= 0,
      );
      found.sort((a, b) => order(a.sk, b.sk));
      return slice ? (slice.fromFirst ? found : found.reverse()).slice(0, slice.limit) : found;
    },
    put: async (item, condition) => holds(condition, items.get(nameOf(item))) && Boolean(store(item)),
    delete: async (key) => void items.delete(nameOf(key)),
    async addMember({ pk, sk }, member, { ttl, limit = Infinity }) {
      const item = items.get(nameOf({ pk, sk }));
      const isSet = Array.isArray(item?.members) && typeof item.members[0] === typeof member;
      if (item?.members && !isSet) throw new TypeError('`members` is not a set of that type');
      const members = [...new Set([...(item?.members ?? []), member])];
      if (!item?.members?.includes(member) && members.length > limit) return false;
      return Boolean(store({ ...item, pk, sk, members, ttl: ttl ?? item?.ttl ?? null }));
    },
    async removeMember(key, member) {
      const item = items.get(nameOf(key));
      const members = item?.members?.filter((each) => each !== member);
      if (item) store({ ...item, members: members?.length ? members : null });
    },
  };
}

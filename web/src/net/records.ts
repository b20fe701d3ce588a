// A binary message is one byte that says what it is, then records. A record is a varint of
// tag << 3 | length, and that many bytes. A length of 7 means that the true one follows as another varint.

const LONG_RECORD = 7;

export function varint(value: number): number[] {
  return value < 0x80 ? [value] : [(value % 0x80) | 0x80, ...varint(Math.floor(value / 0x80))];
}

export function record(tag: number, payload: number[]): number[] {
  const length = Math.min(payload.length, LONG_RECORD);
  return [
    ...varint((tag << 3) | length),
    ...(length === LONG_RECORD ? varint(payload.length) : []),
    ...payload,
  ];
}

export function malformed(): never {
  throw new Error("the binary message is truncated or malformed");
}

/** Consumes bytes, and throws when they run out. */
export class Reader {
  private at = 0;

  constructor(private readonly data: Uint8Array) {}

  get more(): boolean {
    return this.at < this.data.length;
  }

  byte(): number {
    return this.data[this.at++] ?? malformed();
  }

  uint16(): number {
    return this.byte() | (this.byte() << 8);
  }

  /** Multiplies instead of shifting, because a score can pass 32 bits. */
  uint(): number {
    let value = 0;
    for (let scale = 1; scale <= Number.MAX_SAFE_INTEGER; scale *= 0x80) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    return malformed();
  }

  /** A varint whose lowest bit is its sign. */
  int(): number {
    const value = this.uint();
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  record(): [tag: number, payload: Reader] {
    const head = this.uint();
    const length = (head & LONG_RECORD) === LONG_RECORD ? this.uint() : head & LONG_RECORD;
    const start = this.at;
    this.at += length;
    if (this.at > this.data.length) malformed();
    return [head >>> 3, new Reader(this.data.subarray(start, this.at))];
  }

  /** Reads items until the bytes end. */
  list<Item>(read: () => Item): Item[] {
    const items = [];
    while (this.more) items.push(read());
    return items;
  }
}

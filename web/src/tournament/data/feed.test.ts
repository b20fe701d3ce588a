import { beforeEach, expect, test, vi } from "vitest";
import { ApiError, call } from "../../net/api";
import { Feed } from "./feed";

vi.mock("../../net/api", async (original) => ({ ...(await original<object>()), call: vi.fn() }));

const answers = (revision: number) =>
  vi.mocked(call).mockResolvedValue({ revision, stages: [], matches: [] });

beforeEach(() => void vi.mocked(call).mockReset());

test("it keeps what it knows through an outage, and then asks for what it missed", async () => {
  const feed = new Feed("cup");
  answers(3);
  await feed.refresh();
  vi.mocked(call).mockRejectedValue(new ApiError({ code: "unreachable", message: "" }));
  await feed.refresh();
  expect([feed.known.value?.revision, feed.trouble.value?.code]).toEqual([3, "unreachable"]);

  answers(8);
  await feed.refresh();
  expect(call).toHaveBeenLastCalledWith("tournaments/cup?since=3");
  expect([feed.known.value?.revision, feed.trouble.value]).toEqual([8, undefined]);
});

test("it goes back to an older revision only when the server keeps to that", async () => {
  const feed = new Feed("cup");
  answers(9);
  await feed.refresh();
  answers(4);
  const seen = [];
  for (let i = 0; i < 5; i++) {
    await feed.refresh();
    seen.push(feed.known.value?.revision);
  }
  expect(seen).toEqual([9, 9, 9, 9, 4]);
  expect(call).toHaveBeenLastCalledWith("tournaments/cup");
});

export default function GroupCursors(_: { lane: unknown; geometry: unknown }) {
  return null;
}

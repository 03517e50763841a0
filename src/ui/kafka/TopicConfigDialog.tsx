export default function TopicConfigDialog() {
  return null;
}

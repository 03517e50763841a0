export default function VenicePanes() {
  return null;
}

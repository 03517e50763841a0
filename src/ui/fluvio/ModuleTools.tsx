export default function ModuleTools() {
  return null;
}

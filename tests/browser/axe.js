import AxeBuilder from "@axe-core/playwright";

/** Each element that breaks one of axe's rules, as "rule: html". */
export async function accessibilityFaults(page) {
  // Every rule still runs. Left out are the descriptions of what passed, and the second page that joins frames' results.
  const axe = new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).setLegacyMode();
  const { violations } = await axe.analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}

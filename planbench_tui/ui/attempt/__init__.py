"""An attempt as a component, which screens compose."""

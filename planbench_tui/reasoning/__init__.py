"""SAT, Knapsack and PrOntoQA tasks."""

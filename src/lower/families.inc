// Every family of operators, in alphabetical order: TN_FAMILY(name) for each TN_DEFINE_FAMILY.

# Completion for tabwire. In ~/.bashrc: eval "$(tabwire completion bash)"
_tabwire() {
  local word words=()
  # Bash splits a word at = and :, and tabwire must see it whole.
  read -ra words <<<"${COMP_LINE:0:COMP_POINT}"
  [[ ${COMP_LINE:0:COMP_POINT} != *' ' ]] || words+=("")
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    COMPREPLY+=("$word")
  done < <(TABWIRE_JSON=0 tabwire completion bash -- "${words[@]:1}" 2>/dev/null)
}
complete -o default -F _tabwire tabwire

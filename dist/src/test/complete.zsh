# Prints what an interactive zsh makes of the line $2 and a tab, with the completions in the folder $1.
zmodload zsh/zpty
zpty shell zsh -fi
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u; bindkey -e; print READY''!"
zpty -r shell shown '*READY!*'
# After the tab, the line becomes the arguments of a print.
zpty -w shell "$2"$'\t\C-a'"print -r -- LINE'': "
zpty -r shell shown '*LINE: *'$'\n'
print -r -- ${shown##*LINE: }
zpty -d shell

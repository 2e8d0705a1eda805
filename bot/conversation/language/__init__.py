"""Reading what people type: commands, sentences, diets, wishes, days and places."""
